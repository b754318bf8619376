// Runs packing.py in the app's own Python, since bytecode suits only the version that wrote it.

import { loadPyodide } from "pyodide";

const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
python.mountNodeFS("/build", process.cwd());
python.runPython('import runpy; runpy.run_path("/build/packing.py", run_name="__main__")');
