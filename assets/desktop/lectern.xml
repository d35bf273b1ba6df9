<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lectern">
    <comment>Lectern lecture</comment>
    <icon name="lectern"/>
    <glob pattern="*.lectern"/>
  </mime-type>
</mime-info>
