<config><filter><types><type>7</type></types></filter></config>
