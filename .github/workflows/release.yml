name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET"
      - run: cargo +1.95 build --locked --release --target "$TARGET"
      - name: Try the binary
        run: '"target/$TARGET/release/scoresheet" validate fixtures/classics.pgn fixtures/draughts.pdn'
      - name: Pack it
        run: |
          name="scoresheet-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" dist
          cp -r README.md LICENSE docs "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/scoresheet.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/scoresheet" "$name"
            tar czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # Linking with zig lets the wheel run on older Linux than the runner's.
      - name: Build the wheel
        env:
          RUSTUP_TOOLCHAIN: "1.95"
        run: |
          flags=()
          if [ "$RUNNER_OS" = Linux ]; then flags=(--zig --compatibility manylinux_2_28); fi
          pip install 'maturin[zig]>=1.9,<2'
          maturin build --release --target "$TARGET" --out dist "${flags[@]}"
      - name: Try the wheel
        if: matrix.target != 'x86_64-apple-darwin'
        run: |
          pip install dist/*.whl
          python -m scoresheet validate fixtures/classics.pgn
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum scoresheet-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag scoresheet-* SHA256SUMS
