# Sourced by ../run.
# shellcheck shell=bash

# The importer settings that keep a native library to one editor and one player: OS, player, CPU.
plugin_settings() {
  cat << END
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: $3
        OS: $1
  - first:
      Standalone: $2
    second:
      enabled: 1
      settings:
        CPU: $3
END
}

# Unity ignores a package's file or folder that has no .meta file. Its GUID comes from its path.
meta_of() {
  printf 'fileFormatVersion: 2\nguid: %s\n' "$(md5sum <<< "arcshot/$1" | cut -c-32)"
  case $1 in
    */linux-x64/*.so) plugin_settings Linux Linux64 x86_64 ;;
    */win-x64/*.dll) plugin_settings Windows Win64 x86_64 ;;
    */osx/*.dylib) plugin_settings OSX OSXUniversal AnyCPU ;;
    *) [[ ! -d $1 ]] || echo 'folderAsset: yes' ;;
  esac
}

# pack_unity SOURCE VERSION ASSEMBLY_FOLDER RUNTIMES_FOLDER TARBALL
pack_unity() {
  local platform path
  mkdir package
  cp -r "$1"/{Runtime,Samples~,../README.md} package
  cp "$1/../../../LICENSE" package/LICENSE.md
  sed "s/@VERSION@/$2/" "$1/package.json" > package/package.json
  mkdir package/Plugins
  cp "$3"/Arcshot.{dll,xml} package/Plugins
  for platform in linux-x64 win-x64 osx; do
    [[ ! -d $4/$platform ]] || cp -r "$4/$platform/native" "package/Plugins/$platform"
  done
  find package -mindepth 1 -name '*~' -prune -o -print | sort | while read -r path; do
    meta_of "$path" > "$path.meta"
  done
  tar czf "$5" package
  rm -r package
}
