# Copy to .github/workflows/games.yml. It expects the games in games/, and the repository
# variable SCORESHEET_GIT to hold the URL from which scoresheet is installed.
name: Games

on: [push, pull_request]

permissions:
  contents: read

jobs:
  validate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - id: cache
        uses: actions/cache@v5
        with:
          path: ~/.cargo/bin/scoresheet
          key: scoresheet-0.1.0-${{ runner.os }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$SCORESHEET_GIT" scoresheet
        env:
          SCORESHEET_GIT: ${{ vars.SCORESHEET_GIT }}
      - run: scoresheet validate --format github games/
