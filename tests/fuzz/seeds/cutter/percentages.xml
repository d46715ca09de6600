<config><cutter><minimum_time_percentage>10</minimum_time_percentage><maximum_time_percentage>62.5</maximum_time_percentage></cutter><software_counters/></config>
