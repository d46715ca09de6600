<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/tracelane/Tracelane">
    <file>style.css</file>
    <file alias="gtk/help-overlay.ui">help-overlay.ui</file>
    <file>tl-banner.ui</file>
    <file>tl-clock-banner.ui</file>
    <file>tl-clocks-view.ui</file>
    <file>tl-diff-view.ui</file>
    <file>tl-export-dialog.ui</file>
    <file>tl-figure-form.ui</file>
    <file>tl-filter-view.ui</file>
    <file>tl-log-view.ui</file>
    <file>tl-panel-view.ui</file>
    <file>tl-path-view.ui</file>
    <file>tl-search-bar.ui</file>
    <file>tl-selection-view.ui</file>
    <file>tl-start-page.ui</file>
    <file>tl-summary-view.ui</file>
    <file>tl-table-view.ui</file>
    <file>tl-view-picker.ui</file>
    <file>tl-window.ui</file>
    <file>tl-workspace.ui</file>
  </gresource>
  <gresource prefix="/io/github/tracelane/Tracelane/icons/scalable/actions">
    <file alias="io.github.tracelane.Tracelane.svg">icons/io.github.tracelane.Tracelane.svg</file>
    <file alias="tl-display-symbolic.svg">icons/tl-display-symbolic.svg</file>
    <file alias="tl-filter-symbolic.svg">icons/tl-filter-symbolic.svg</file>
  </gresource>
</gresources>
