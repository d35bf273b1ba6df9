"""The panels that the palette lessons name."""

from lectern.gui.palette.bits import PixelsPanel, SizesPanel, TablePanel
from lectern.gui.palette.cloud import CloudPanel
from lectern.gui.palette.distortion import DistortionPanel
from lectern.gui.palette.gallery import GalleryPanel, TradeOffPanel
from lectern.gui.palette.photo import OriginalPanel, PhotoPanel

PANELS = {
    "photo": PhotoPanel,
    "original": OriginalPanel,
    "cloud": CloudPanel,
    "distortion": DistortionPanel,
    "gallery": GalleryPanel,
    "trade-off": TradeOffPanel,
    "pixels": PixelsPanel,
    "table": TablePanel,
    "sizes": SizesPanel,
}
