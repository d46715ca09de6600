<config><cutter><tasks>1-2</tasks></cutter></config>
