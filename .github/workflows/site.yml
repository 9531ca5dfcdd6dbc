# Publishes the static workbench on GitHub Pages. In the repository's settings, the source of Pages must be GitHub Actions.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install
      - run: cargo xtask site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site
      - id: deployment
        uses: actions/deploy-pages@v4
