# The compilers that .ci/slow cannot reach, MSVC and Apple's clang, beside Linux's.
name: Platforms

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    name: ${{ matrix.part }} on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        part: [cpp, c]
        include:
          - {part: cpp, configure: -S . -DARCSHOT_CORE_ONLY=ON}
          - {part: c, configure: -S bindings/c}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: cmake ${{ matrix.configure }} -B build -DCMAKE_BUILD_TYPE=Release
      - run: cmake --build build --config Release --parallel 3
      - run: ctest --test-dir build --build-config Release --output-on-failure --no-tests=error
      - if: matrix.part == 'c'
        run: cmake --install build --config Release --prefix installed
      - if: matrix.part == 'c'
        uses: actions/upload-artifact@v4
        with:
          name: arcshot-c-${{ matrix.os }}
          path: installed

  python:
    name: python on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install ./bindings/python pytest matplotlib
      - run: python -m pytest bindings/python/tests
