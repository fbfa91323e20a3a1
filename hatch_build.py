"""Puts the suite into a wheel, as data: other distributions own names such as `kernels`."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleTheSuite(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":  # which finds the suite in the checkout
            for name in ("conftest.py", "kernels", "theorems"):
                build_data["force_include"][name] = f"lemmata/bundled/{name}"
