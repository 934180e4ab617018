- id: scoresheet-validate
  name: scoresheet validate
  description: Replay the changed PGN and PDN files, and fail on errors
  entry: scoresheet validate --quiet --format short
  language: rust
  files: (?i)\.p[gd]n(\.(zst|gz|bz2|xz))?$
  require_serial: true
- id: scoresheet-validate-all
  name: scoresheet validate (all files)
  description: The same for the whole repository, which also finds a game that is in two files
  entry: scoresheet validate --quiet --format short
  args: [.]
  language: rust
  files: (?i)(\.p[gd]n(\.(zst|gz|bz2|xz))?|scoresheet\.toml|\.json)$
  pass_filenames: false
- id: scoresheet-fix
  name: scoresheet fix
  description: Repair check marks, capture marks, move numbers and terminators
  entry: scoresheet fix --in-place
  language: rust
  files: (?i)\.p[gd]n(\.(zst|gz|bz2|xz))?$
  require_serial: true
- id: scoresheet-format
  name: scoresheet format
  description: Give the games one layout
  entry: scoresheet format --in-place
  language: rust
  files: (?i)\.p[gd]n(\.(zst|gz|bz2|xz))?$
  require_serial: true
