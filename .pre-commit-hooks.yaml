- id: ratchetlint
  name: ratchetlint
  description: Fails when a handler, a function, a dispatcher or a module gets worse.
  entry: ratchetlint check
  language: node
  # pre-commit never passes deleted files, whose entries go stale.
  pass_filenames: false
  always_run: true

- id: ratchetlint-staged
  name: ratchetlint
  description: Fails when the staged change makes a handler, a function, a dispatcher or a module worse.
  entry: ratchetlint check --staged --allow-loosening
  language: node
  pass_filenames: false
  always_run: true
