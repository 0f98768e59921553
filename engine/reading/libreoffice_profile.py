"""A LibreOffice profile that runs no macro and has no way to reach the network."""

from pathlib import Path

# Its settings against links do not stop it asking a server about a linked picture. So its list of the URL schemes
# that it can open is replaced by the local ones.
_LOCAL_PROVIDERS = {
    "file": "File",
    "vnd.sun.star.pkg": "Package",
    "vnd.sun.star.zip": "Package",
    "vnd.sun.star.expand": "Expand",
    "vnd.sun.star.tdoc": "TransientDocuments",
    "vnd.sun.star.hier": "Hierarchy",
    "vnd.sun.star.extension": "Extension",
}
_PROVIDER = """<node oor:name="{scheme}" oor:op="replace">
<prop oor:name="ServiceName"><value>com.sun.star.ucb.{service}ContentProvider</value></prop>
<prop oor:name="URLTemplate"><value>{scheme}</value></prop><prop oor:name="Arguments"><value/></prop>
</node>"""
_SETTINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
<prop oor:name="MacroSecurityLevel"><value>3</value></prop>
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableActiveContent"><value>true</value></prop>
</item>
<item oor:path="/org.openoffice.Office.Writer/Content/Update"><prop oor:name="Link"><value>0</value></prop></item>
<item oor:path="/org.openoffice.ucb.Configuration/ContentProviders/Local/SecondaryKeys">
<node oor:name="Office" oor:op="replace"><node oor:name="ProviderData">{providers}</node></node>
</item>
</oor:items>
"""


def new_profile(folder: Path) -> str:
    """Write the profile into a new folder, and return the option that makes LibreOffice use it."""
    providers = "".join(_PROVIDER.format(scheme=scheme, service=name) for scheme, name in _LOCAL_PROVIDERS.items())
    (folder / "user").mkdir(parents=True)
    (folder / "user" / "registrymodifications.xcu").write_text(_SETTINGS.format(providers=providers), encoding="utf-8")
    return f"-env:UserInstallation={folder.resolve().as_uri()}"
