#!/usr/bin/env bash
# Unpacks Godot 4 and its libraries from Debian unstable into a folder, through the Debian mirror that apt
# already uses. It needs no root, and leaves apt's own state alone.
set -euo pipefail

rm -rf "$1"
mkdir -p "$1/apt/lists/partial" "$1/apt/archives/partial"
cd "$1/apt"
touch status
# shellcheck disable=SC2016  # apt expands it
apt-get indextargets --format 'deb $(REPO_URI) unstable main' 'Label: Debian' | sort -u > sources.list
apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null
  -o "Dir::State::Lists=$PWD/lists" -o "Dir::State::Status=$PWD/status" -o "Dir::Cache=$PWD")
"${apt[@]}" update
"${apt[@]}" install --download-only --no-install-recommends godot
for package in archives/*.deb; do dpkg-deb --extract "$package" ..; done
rm -rf "$PWD"
