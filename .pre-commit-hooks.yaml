- id: scoresheet-validate
  name: scoresheet validate
  description: Replay PGN and PDN files, and fail on errors
  entry: scoresheet validate --quiet --format short
  language: rust
  files: (?i)\.p[gd]n(\.(zst|gz|bz2))?$
  require_serial: true
- id: scoresheet-fix
  name: scoresheet fix
  description: Repair check marks, capture marks, move numbers and terminators
  entry: scoresheet fix --in-place
  language: rust
  files: (?i)\.p[gd]n(\.(zst|gz|bz2))?$
  require_serial: true
