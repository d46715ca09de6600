<?xml version="1.0" encoding="UTF-8"?>
<config><cutter>
<tasks>1,2-3</tasks><max_trace_size>0</max_trace_size><by_time>1</by_time>
<minimum_time>25</minimum_time><maximum_time>70</maximum_time>
<original_time>0</original_time><break_states>1</break_states><keep_events>0</keep_events>
<remove_first_states>0</remove_first_states><remove_last_states>1</remove_last_states>
</cutter></config>
