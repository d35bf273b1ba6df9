"""The panels that the palette lessons name."""

from gui.palette.bits import PixelsPanel, SizesPanel, TablePanel
from gui.palette.cloud import CloudPanel
from gui.palette.distortion import DistortionPanel
from gui.palette.gallery import GalleryPanel
from gui.palette.photo import PhotoPanel
from gui.palette.trade_off import TradeOffPanel

PANELS = {
    "photo": PhotoPanel,
    "cloud": CloudPanel,
    "distortion": DistortionPanel,
    "gallery": GalleryPanel,
    "trade-off": TradeOffPanel,
    "pixels": PixelsPanel,
    "table": TablePanel,
    "sizes": SizesPanel,
}
