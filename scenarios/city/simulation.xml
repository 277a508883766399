<?xml version="1.0" encoding="UTF-8"?>
<simulation>
  <mndviz_format>1</mndviz_format>
  <description>
    A street grid under two operators' three-sector masts, one 4G and one 3G. Switch timing advance on and
    off to see what its rings add, and look for people with a phone on each network.
  </description>
  <random_seed>3</random_seed>
  <start_time>0</start_time>
  <end_time>600</end_time>
  <time_increment>10</time_increment>
  <grid_dim_tile_x>125</grid_dim_tile_x>
  <grid_dim_tile_y>125</grid_dim_tile_y>
  <mno>
    <mno_name>Aurora</mno_name>
    <prob_mobile_phone>0.3</prob_mobile_phone>
  </mno>
  <mno>
    <mno_name>Borealis</mno_name>
    <prob_mobile_phone>0.22</prob_mobile_phone>
  </mno>
  <prob_sec_mobile_phone>0.09</prob_sec_mobile_phone>
  <connection_type>quality</connection_type>
  <conn_threshold>0.3</conn_threshold>
  <event_type>cellIDTA</event_type>
  <location_areas>3</location_areas>
  <movement_pattern type="manhattan">
    <manhattan_grid>
      <x_step>200</x_step> <y_step>200</y_step>
      <!-- The offset keeps streets off the borders between tiles. -->
      <x_origin>12</x_origin> <y_origin>12</y_origin>
    </manhattan_grid>
  </movement_pattern>
  <time_stay_distribution type="Normal"><mean>30</mean> <sd>7</sd></time_stay_distribution>
  <interval_between_stays_distribution type="Exponential"><mean>90</mean></interval_between_stays_distribution>
</simulation>
