# This workflow has never been run.
name: Test and build
on: [push, pull_request]
permissions:
  contents: read
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.system }}
    env:
      UV_PYTHON: "3.12"
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
      - if: runner.os == 'Linux'
        run: .ci/run && uv build
      - if: runner.os != 'Linux'
        run: uv run --frozen --group dev pytest -n 2
      - if: runner.os == 'Windows'
        run: choco install nsis && echo "C:\Program Files (x86)\NSIS" >> $env:GITHUB_PATH
      - if: runner.os != 'Linux'
        run: uv run --frozen --exact --no-editable --all-extras --group bundle python .ci/bundle/build.py
      - if: runner.os == 'macOS'
        run: ditto -c -k --keepParent dist/Lectern.app dist/Lectern.zip
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: |
            dist/*-setup.exe
            dist/*.zip
            dist/*.whl
