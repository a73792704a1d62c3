# Builds ugb64 for Linux, macOS and Windows. A tag such as v1.2.0 also drafts a release with the three
# and the VS Code extension.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: linux
            runner: ubuntu-24.04
            targets: x86_64-unknown-linux-musl
          - system: macos
            runner: macos-15
            targets: aarch64-apple-darwin x86_64-apple-darwin
          - system: windows
            runner: windows-2025
            targets: x86_64-pc-windows-msvc
    env:
      SYSTEM: ${{ matrix.system }}
      TARGETS: ${{ matrix.targets }}
      RUSTUP_TOOLCHAIN: "1.95"
      # So that it starts without Visual C++'s libraries.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Build
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          for target in $TARGETS; do
            rustup target add "$target"
            cargo build --locked --release --target "$target"
          done
          mkdir ugb64
          case $SYSTEM in
            linux) cp target/*/release/ugb64 ugb64/ ;;
            macos) lipo -create -output ugb64/ugb64 target/*/release/ugb64 ;;
            windows) cp target/*/release/ugb64.exe ugb64/ ;;
          esac

      - name: Try the binary
        run: |
          ugb64/ugb64 --crunch -o 4gravity.d64 examples/4gravity/4gravity.bas
          echo 'PRINT 6 * 7' > answer.bas
          ugb64/ugb64 -o answer.crt answer.bas
          test "$(ugb64/ugb64 run --headless answer.crt)" = 42

      - name: Pack
        run: |
          cp -r README.md LICENSE docs examples ugb64/
          mkdir packed
          if [ "$SYSTEM" = windows ]; then
            7z a "packed/ugb64-$SYSTEM.zip" ugb64
          else
            tar -czf "packed/ugb64-$SYSTEM.tar.gz" ugb64
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: ugb64-${{ matrix.system }}
          path: packed/*
          if-no-files-found: error

  extension:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Pack
        working-directory: editors/vscode
        run: |
          npm ci
          npm run package
          mv ugb64.vsix ugb64-vscode.vsix

      - uses: actions/upload-artifact@v4
        with:
          name: ugb64-vscode
          path: editors/vscode/ugb64-vscode.vsix
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [build, extension]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum ugb64-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ugb64-* SHA256SUMS
