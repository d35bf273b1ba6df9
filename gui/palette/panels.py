"""The panels that the palette lessons name."""

from lectern.gui.palette.bits import PixelsPanel, SizesPanel, TablePanel
from lectern.gui.palette.cloud import CloudPanel
from lectern.gui.palette.distortion import DistortionPanel
from lectern.gui.palette.gallery import GalleryPanel
from lectern.gui.palette.photo import PhotoPanel
from lectern.gui.palette.trade_off import TradeOffPanel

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
