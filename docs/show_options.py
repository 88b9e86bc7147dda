"""Has the reference show a widget's option by its default, and not by the call that declares it."""

import griffe


class ShowOptions(griffe.Extension):
    def on_attribute_instance(self, *, attr, **_):
        value = attr.value
        maker = str(value.function if isinstance(value, griffe.ExprCall) else value)
        if maker == "option":
            keywords = (each for each in value.arguments if isinstance(each, griffe.ExprKeyword))
            attr.value = next((each.value for each in keywords if each.name == "default"), None)
        elif maker in ("COORDINATE", "WIDTH") or str(value) == "cast(float, COORDINATE)":
            attr.value = "None"
        elif maker in ("_maker", "forwarded"):
            attr.value = None
        else:
            return
        attr.labels.clear()
