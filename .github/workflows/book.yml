name: Book

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: make test
        env:
          PROOFBOOK_BROWSER: /usr/bin/google-chrome

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: write
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - id: pages
        uses: actions/configure-pages@v5
      - name: Build for the address at which this copy will be served
        env:
          TOP: ${{ steps.pages.outputs.base_url }}
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
        run: PROOFBOOK_ADDRESS="$TOP${TAG:+/editions/${TAG#v}}" make
      - name: Add this build to the branch that keeps every edition
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
        run: |
          pages=$RUNNER_TEMP/pages
          if [ -n "$(git ls-remote --heads origin gh-pages)" ]; then
            git fetch --depth 1 origin gh-pages
            git worktree add -B gh-pages "$pages" FETCH_HEAD
          else
            git worktree add --orphan -b gh-pages "$pages"
          fi
          .ci/publish _build/html "$pages" "${TAG#v}"
          cd "$pages"
          git add --all
          git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" \
            commit --allow-empty --message "Publish $GITHUB_REF_NAME"
          git push origin gh-pages
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/pages
      - id: deploy
        uses: actions/deploy-pages@v4
