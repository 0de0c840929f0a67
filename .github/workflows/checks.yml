name: Checks

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1" # weekly, to learn early when a library's new release changes a lesson

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run
