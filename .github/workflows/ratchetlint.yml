name: ratchetlint

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  ratchetlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # A pull request is checked out as its merge commit, whose first parent is the target branch.
          fetch-depth: 2
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - name: Judge the change
        if: github.event_name == 'pull_request'
        env:
          CONSENT: ${{ contains(github.event.pull_request.labels.*.name, 'allow-loosening') && 'yes' || '' }}
        run: npx --no -- ratchetlint check --base HEAD^1 --format github ${CONSENT:+--allow-loosening}
      - name: Check main
        if: github.event_name == 'push'
        # Two pull requests that each shrank one file can leave its entry stale, and that is nobody's fault.
        run: npx --no -- ratchetlint check --stale warn --format github
