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
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # the tests open what earlier releases wrote
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v3
      - name: Let bubblewrap confine the submissions that the tests grade
        run: |
          sudo apt-get update -qq && sudo apt-get install -y -qq bubblewrap
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install WebKit, in which the site is tested too
        run: sudo apt-get install -y -qq webkit2gtk-driver xvfb
      - run: bash .ci/run

  learner:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -c constraints.txt -e ".[test]"
      - run: fmlearn start --no-launch
      - run: python -m pytest -q --ignore tests/browser
      - run: python -m pytest -q notebooks/00_start_here.ipynb # in a real kernel
