#!/bin/sh
# Adds the portable copy in this folder to the user's application menu. Needs no administrator.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/fanben.desktop"
    printf 'Exec="%s/fanben-window" %%F\nIcon=%s/fanben.png\n' "$here" "$here"
} >"$menu/fanben.desktop"
echo "已把范本加入应用程序菜单。"
