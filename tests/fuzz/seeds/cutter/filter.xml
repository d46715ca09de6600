<config><filter>
<discard_states>0</discard_states><discard_events>0</discard_events><discard_communications>0</discard_communications>
<states>Running,<![CDATA[Idle]]><min_state_time>5</min_state_time></states><!-- All -->
<types use="discard"><type min_time="0">7<value>2</value></type><type>8-9</type></types>
<comms>16</comms>
</filter></config>
