#!/bin/sh
# Lints the browser table's JavaScript, and checks its types from its JSDoc. Needs Node.js.
set -eu
cd "$(dirname "$0")/.."
python3 scripts/page_files.py
npx --yes --package @biomejs/biome@2.6.11 biome ci --error-on-warnings --config-path scripts/page \
    $(find p2pdomino/faces/web/page -name '*.[jt]s')
npx --yes --package typescript@5.9.3 tsc --project scripts/page
