#!/bin/sh
# Lints the browser table's JavaScript, and checks its types from its JSDoc. Needs Node.js.
set -eu
cd "$(dirname "$0")/.."
npx --yes --package @biomejs/biome@2.6.11 biome ci --error-on-warnings --config-path scripts/page \
    p2pdomino/faces/web/page/*.js p2pdomino/faces/web/page/*.ts
npx --yes --package typescript@5.9.3 tsc --project scripts/page
