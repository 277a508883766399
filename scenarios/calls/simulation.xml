<?xml version="1.0" encoding="UTF-8"?>
<simulation>
  <mndviz_format>1</mndviz_format>
  <description>
    The town again, from 7:00 to 7:40, but phones are logged only when they are used, and more often in
    the centre. See how uncertainty grows between events.
  </description>
  <random_seed>11</random_seed>
  <start_time>25200</start_time>
  <end_time>27600</end_time>
  <time_increment>20</time_increment>
  <grid_dim_tile_x>250</grid_dim_tile_x>
  <grid_dim_tile_y>250</grid_dim_tile_y>
  <mno>
    <mno_name>Aurora</mno_name>
    <prob_mobile_phone>0.4</prob_mobile_phone>
  </mno>
  <prob_sec_mobile_phone>0.15</prob_sec_mobile_phone>
  <connection_type>strength</connection_type>
  <conn_threshold>-85</conn_threshold>
  <location_areas>4</location_areas>
  <calls>
    <per_hour>10</per_hour>
    <region><code>4</code> <factor>2</factor></region>
    <region><code>5</code> <factor>2</factor></region>
    <region><code>6</code> <factor>2</factor></region>
  </calls>
  <movement_pattern type="random_walk_closed_map_drift">
    <trend_angle_1_distribution type="Normal"><mean>30</mean> <sd>60</sd></trend_angle_1_distribution>
    <trend_angle_2_distribution type="Normal"><mean>200</mean> <sd>60</sd></trend_angle_2_distribution>
    <return_angle_distribution type="Uniform"><min>120</min> <max>240</max></return_angle_distribution>
  </movement_pattern>
  <time_stay_distribution type="Normal"><mean>120</mean> <sd>30</sd></time_stay_distribution>
  <interval_between_stays_distribution type="Exponential"><mean>180</mean></interval_between_stays_distribution>
</simulation>
