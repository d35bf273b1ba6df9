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
        include:
          - { system: ubuntu-24.04 }
          - { system: windows-2025, wheels: x86_64-pc-windows-msvc }
          - { system: macos-15, wheels: aarch64-apple-darwin }
          - { system: macos-15-intel, wheels: x86_64-apple-darwin }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    env:
      UV_PYTHON: "3.12"
      UV_MANAGED_PYTHON: "1" # the runner's own may be built for its macOS alone
      MACOSX_DEPLOYMENT_TARGET: "13.0"
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - if: runner.os == 'Linux'
        run: .ci/run && uv build
      - if: runner.os != 'Linux'
        run: uv run --frozen --group dev pytest -n 2
        env:
          PYTHONUTF8: "1" # the tests' own files; the built program is tried without it
      - if: runner.os == 'Windows'
        run: choco install nsis --yes && echo "C:\Program Files (x86)\NSIS" >> $env:GITHUB_PATH
      - if: runner.os != 'Linux'
        run: uv sync --frozen --reinstall --no-editable --all-extras --group bundle --python-platform ${{ matrix.wheels }}
      - if: runner.os != 'Linux'
        run: uv run --no-sync python .ci/bundle/build.py
      - if: runner.os == 'Windows'
        run: |
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          uv run --no-sync python .ci/bundle/try_out.py "$env:LOCALAPPDATA\Programs\Lectern\lectern-cli.exe"
      - if: runner.os == 'macOS'
        run: |
          uv run --no-sync python .ci/bundle/try_out.py dist/Lectern.app/Contents/MacOS/lectern-cli
          ditto -c -k --keepParent dist/Lectern.app dist/Lectern.zip
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          if-no-files-found: error
          path: |
            dist/*-setup.exe
            dist/*.zip
            dist/*.whl
