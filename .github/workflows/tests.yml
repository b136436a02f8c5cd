name: Tests

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11", bin: .venv-test/bin }
          - { os: windows-latest, python: "3.12", bin: .venv-test/Scripts }
          - { os: macos-latest, python: "3.x", bin: .venv-test/bin }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install
        run: |
          npm ci
          python course.py test --version
          ${{ matrix.bin }}/python -m playwright install --with-deps chromium
      - name: Test
        run: python course.py test
        env:
          FULL_SWEEPS: "1"
