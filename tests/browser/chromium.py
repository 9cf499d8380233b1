"""Which Chromium the tests start, and how."""

import shutil

# The headless shell is Chromium without its windows, and opens a page for a third of the work.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PATH = next(filter(None, map(shutil.which, _NAMES)), None)

# This replaces Playwright's list, which turns off the storage that a cross-site frame is given.
_FEATURES_OFF = (
    "SpareRendererForSitePerProcess",  # each test's context would start a process and not use it
    "PaintHolding",  # it drops taps and keys until a new page is first painted
    # Playwright needs these off to follow a navigation.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    # These would call other hosts.
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
)

ARGUMENTS = (
    "--test-third-party-cookie-phaseout",  # as on an iPad
    f"--disable-features={','.join(_FEATURES_OFF)}",
    # With no memory for tiles a page is laid out and hit-tested as ever, but its pixels are not
    # drawn. PDFs do not use tiles. Take this out to get screenshots.
    "--force-gpu-mem-available-mb=0",
    # Fewer processes pass fewer messages.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--js-flags=--max-opt=1",  # no page lives long enough to repay the optimising compilers
)
