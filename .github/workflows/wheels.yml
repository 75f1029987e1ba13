name: Wheels

on:
  push:
    branches: [main]
  pull_request:
    paths:
      - .github/workflows/wheels.yml
      - MANIFEST.in
      - pyproject.toml
      - setup.py
      - src/mmfast/_core/**
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: pipx run build --sdist
      - run: pipx run twine check --strict dist/*
      - uses: actions/upload-artifact@v7
        with:
          name: dist-sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  # There is no checkout here: whatever the sdist lacks makes the build or its tests fail.
  wheel:
    needs: sdist
    runs-on: ${{ matrix.target.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: [cp311, cp314t] # the stable ABI, and the free-threaded build, which has none
        target:
          - { platform: manylinux_x86_64, runner: ubuntu-24.04 }
          - { platform: manylinux_aarch64, runner: ubuntu-24.04-arm }
          - { platform: musllinux_x86_64, runner: ubuntu-24.04 }
          - { platform: musllinux_aarch64, runner: ubuntu-24.04-arm }
          # Cross-compiled, and tested under Rosetta, as GitHub's Intel runners end in August 2027.
          - { platform: macosx_x86_64, runner: macos-15 }
          - { platform: macosx_arm64, runner: macos-15 }
          - { platform: win_amd64, runner: windows-2025 }
          - { platform: win_arm64, runner: windows-11-arm }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist-sdist
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: tar -xf mmfast-*.tar.gz --strip-components 1
      - run: python -m pip install "cibuildwheel==4.4.*"
      - run: python -m cibuildwheel --only ${{ matrix.python }}-${{ matrix.target.platform }}
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.python }}-${{ matrix.target.platform }}
          path: wheelhouse/*.whl
          if-no-files-found: error
