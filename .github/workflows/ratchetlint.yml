name: ratchetlint

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  merge_group:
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
          # A merge queue that rebases may put any number of commits above its base.
          fetch-depth: ${{ github.event_name == 'merge_group' && '0' || '2' }}
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - name: Judge the change
        if: github.event_name == 'pull_request'
        env:
          CONSENT: ${{ contains(github.event.pull_request.labels.*.name, 'allow-loosening') && 'yes' || '' }}
        run: npx --no -- ratchetlint check --base HEAD^1 --format github ${CONSENT:+--allow-loosening}
      - name: Judge the queue
        if: github.event_name == 'merge_group'
        env:
          BASE: ${{ github.event.merge_group.base_sha }}
        # A queue has no labels. Each pull request in it has passed the step above, with any consent that it needs.
        run: npx --no -- ratchetlint check --base "$BASE" --allow-loosening --stale warn --format github
      - name: Check main
        if: github.event_name == 'push'
        # Two pull requests that each shrank one file can leave its entry stale, and that is nobody's fault.
        run: npx --no -- ratchetlint check --stale warn --format github
