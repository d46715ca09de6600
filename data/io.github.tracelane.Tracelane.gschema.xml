<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="tracelane">
  <schema id="io.github.tracelane.Tracelane" path="/io/github/tracelane/Tracelane/">
    <key name="window-width" type="i">
      <range min="1" max="32767"/>
      <default>1280</default>
      <summary>Width of a new window</summary>
    </key>
    <key name="window-height" type="i">
      <range min="1" max="32767"/>
      <default>860</default>
      <summary>Height of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
    <key name="tabs-height" type="i">
      <range min="0" max="32767"/>
      <default>0</default>
      <summary>Height of the tabs under the timeline, or 0 to let the window choose</summary>
    </key>
  </schema>
</schemalist>
