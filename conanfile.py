import os
import re

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.files import copy, load

# Each opt-in component's libraries: the reference, and the part of it that is linked.
COMPONENTS = {
    "boost": {"boost/[>=1.74.0 <2]": "boost::headers"},
    "runtime": {},
    "xsimd": {"xsimd/[>=8.1.0]": "xsimd::xsimd"},
    "terrain": {
        "fast_float/[>=3.9.0]": "fast_float::fast_float",
        "libpng/[>=1.6 <2]": "libpng::libpng",
        "zlib/[>=1.2.11 <2]": "zlib::zlib",
    },
    "weapon_file": {"nlohmann_json/[>=3.11 <4]": "nlohmann_json::nlohmann_json"},
}


class Arcshot(ConanFile):
    name = "arcshot"
    description = "Ballistics for games: how to aim to hit a target, and where a shot will land"
    license = "MIT"
    topics = ("ballistics", "games", "header-only")
    package_type = "header-library"
    settings = "compiler"
    options = {f"with_{name}": [True, False] for name in COMPONENTS}
    default_options = {f"with_{name}": False for name in COMPONENTS}
    exports_sources = "include/*", "cmake/arcshot-runtime.cmake", "LICENSE"
    no_copy_source = True
    test_package_folder = "tests/packaging/consumer"

    def _components(self):
        return {name: needs for name, needs in COMPONENTS.items() if self.options.get_safe(f"with_{name}")}

    def set_version(self):
        header = load(self, os.path.join(self.recipe_folder, "include/arcshot/version.hpp"))
        self.version = ".".join(re.findall(r"#define ARCSHOT_VERSION_\w+ (\d+)", header))

    def requirements(self):
        for needs in self._components().values():
            for reference in needs:
                self.requires(reference)

    def validate(self):
        check_min_cppstd(self, 20)

    def package_id(self):
        self.info.clear()

    def package(self):
        copy(self, "include/*", self.source_folder, self.package_folder)
        copy(self, "cmake/*", self.source_folder, self.package_folder)
        copy(self, "LICENSE", self.source_folder, os.path.join(self.package_folder, "licenses"))

    def package_info(self):
        # Conan's target for the whole package would take the core's name.
        self.cpp_info.set_property("cmake_target_name", "arcshot::all")
        self.cpp_info.set_property("pkg_config_name", "arcshot-all")
        self._add_component("arcshot", "arcshot", [])
        for name, needs in self._components().items():
            if name == "runtime":  # The consumer's own build compiles it.
                self.cpp_info.set_property("cmake_build_modules", ["cmake/arcshot-runtime.cmake"])
            else:
                self._add_component(name, f"arcshot-{name}", ["arcshot", *needs.values()])

    def _add_component(self, name, pkg_config_name, requires):
        component = self.cpp_info.components[name]
        component.set_property("cmake_target_name", f"arcshot::{name}")
        component.set_property("pkg_config_name", pkg_config_name)
        component.requires = requires
        component.bindirs = []
        component.libdirs = []
