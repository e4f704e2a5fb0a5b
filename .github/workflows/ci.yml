name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    # A change in Cargo should show here before it reaches users.
    - cron: "17 6 * * 1"

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --component clippy,rustfmt --no-self-update
      - run: rustup default stable
      - name: Install the shells whose completions are tested
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes fish zsh
      - name: Run a day, as a new user would
        run: cargo aoc -d 2
      - name: Check the format, lint, build the docs and run the tests
        run: cargo xtask ci

  coming-rust:
    if: github.event_name == 'schedule'
    strategy:
      fail-fast: false
      matrix:
        toolchain: [beta, nightly]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: rustup toolchain install ${{ matrix.toolchain }} --profile minimal --component clippy,rustfmt --no-self-update
      - run: rustup default ${{ matrix.toolchain }}
      - run: cargo aoc -d 2
      - run: cargo test --workspace
