// Shrinking a deck's picture with the browser's own decoder, for device/decks.py.

const SMALLEST_SIDE = 32;
const STEP = 0.85;

/** A JPEG, or a PNG if some of it is transparent. Nothing if it is damaged.
 * @param {Uint8Array<ArrayBuffer>} file @param {number} mostSide @param {number} mostBytes */
export async function shrink(file, mostSide, mostBytes) {
  const image = await createImageBitmap(new Blob([file])).catch(() => null);
  if (!image) return;
  const longest = Math.max(image.width, image.height);
  try {
    let side = Math.min(mostSide, longest);
    do {
      const [width, height] = [image.width, image.height].map((length) => Math.ceil((length * side) / longest));
      const canvas = new OffscreenCanvas(width, height);
      const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
      pen.imageSmoothingQuality = "high";
      pen.drawImage(image, 0, 0, width, height);
      const isOpaque = pen.getImageData(0, 0, width, height).data.every((value, at) => at % 4 < 3 || value === 255);
      const saved = await canvas.convertToBlob(
        isOpaque ? { type: "image/jpeg", quality: 0.82 } : { type: "image/png" },
      );
      if (saved.size <= mostBytes) return new Uint8Array(await saved.arrayBuffer());
      side = Math.floor(side * STEP);
    } while (side >= SMALLEST_SIDE);
  } catch {
    // One that cannot be drawn is as good as damaged.
  } finally {
    image.close();
  }
}
