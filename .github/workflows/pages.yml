# In a fork, choose "GitHub Actions" as the source under Settings > Pages, and then run this from the Actions tab.
name: Publish the app

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

# One at a time, and none is cut off half way.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: python run.py site _site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  # Apart, so that the packages which the build installs never run with the right to publish.
  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
