# docs/hosting.md says how to run it. tests/server/test_dockerfile.py follows these steps without Docker.
FROM python:3.13-slim

WORKDIR /source
COPY pyproject.toml requirements.lock hatch_build.py README.md LICENSE ./
COPY src src
RUN BURGERNIGHT_COMPILE=0 pip install --no-cache-dir --constraint requirements.lock ".[postgres]"

RUN useradd --uid 1000 --home-dir /data --create-home burgernight
USER burgernight
WORKDIR /data
ENV XDG_DATA_HOME=/data XDG_CACHE_HOME=/data/cache
VOLUME /data

EXPOSE 8642
ENTRYPOINT ["burgernight", "serve", "--no-browser", "--host", "0.0.0.0", "--port", "8642"]
