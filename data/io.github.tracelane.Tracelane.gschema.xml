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
    <key name="colour-scheme" type="s">
      <choices>
        <choice value="default"/>
        <choice value="force-light"/>
        <choice value="force-dark"/>
      </choices>
      <default>'default'</default>
      <summary>Whether windows are light, dark, or as the system is</summary>
    </key>
    <key name="palette" type="s">
      <choices>
        <choice value="trace"/>
        <choice value="tracelane"/>
        <choice value="colour-blind"/>
        <choice value="grey"/>
      </choices>
      <default>'trace'</default>
      <summary>Palette of a new window</summary>
    </key>
    <key name="figure-size" type="(sdd)">
      <default>('px', 0, 0)</default>
      <summary>Unit, width and height of a figure; 0 is what suits</summary>
    </key>
    <key name="figure-font-size" type="d">
      <range min="4" max="72"/>
      <default>12</default>
      <summary>Font size of a figure, in points</summary>
    </key>
  </schema>
</schemalist>
