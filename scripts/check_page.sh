#!/bin/sh
# Lints the page's JavaScript, checks its types from its JSDoc, and that its oldest browsers can run it. Needs Node.js.
set -eu
. "$(dirname "$0")/venv.sh"
cd "$root"
checks=scripts/page/checks
if ! cmp -s $checks/package-lock.json $checks/node_modules/package-lock.json; then
    npm ci --prefix $checks --ignore-scripts --no-audit --no-fund --loglevel=error
    cp $checks/package-lock.json $checks/node_modules
fi
"$python" -c 'from scripts import page_files as page; page.fetch_tools(); page.build_if_stale()'
PATH=$root/$checks/node_modules/.bin:$PATH
cd scripts/page
# shellcheck disable=SC2046
biome ci --error-on-warnings --config-path . checks/*.js $(find ../../p2pdomino/faces/web/page -name '*.[jt]s')
tsc
node checks/compat.js
