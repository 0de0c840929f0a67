name: Pages

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: read
      pages: read
    concurrency:
      group: pages-build
      cancel-in-progress: true
    env:
      FMLEARN_REPOSITORY: ${{ github.repository }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # the tests open what earlier releases wrote
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install -c constraints.txt -e ".[site,test]"
      - name: Fetch the recordings, for lesson 18's narrow figures
        continue-on-error: true
        run: |
          python -c "import fmlearn as fm; fm.datasets.load_gearbox()"
          echo "FMLEARN_GEARBOX=$HOME/.cache/fmlearn/gearbox" >> "$GITHUB_ENV"
      - id: pages
        uses: actions/configure-pages@v5
      - run: echo "FMLEARN_ADDRESS=${{ steps.pages.outputs.base_url }}" >> "$GITHUB_ENV"
      - run: python -m book
      - run: pytest -q -m site tests/site --ignore tests/site/test_other_browsers.py
        env:
          FMLEARN_SITE: build/site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages-deploy
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
