<?xml version="1.0" encoding="UTF-8"?>
<simulation>
  <mndviz_format>1</mndviz_format>
  <description>
    A town of 500 people with a lake, four suburbs and one operator, watched for 15 minutes. It is the
    size of the ESSnet report's example, and the place to learn what each stage does.
  </description>
  <random_seed>7</random_seed>
  <start_time>0</start_time>
  <end_time>900</end_time>
  <time_increment>10</time_increment>
  <grid_dim_tile_x>250</grid_dim_tile_x>
  <grid_dim_tile_y>250</grid_dim_tile_y>
  <mno>
    <mno_name>Aurora</mno_name>
    <prob_mobile_phone>0.35</prob_mobile_phone>
  </mno>
  <prob_sec_mobile_phone>0.15</prob_sec_mobile_phone>
  <connection_type>strength</connection_type>
  <conn_threshold>-85</conn_threshold>
  <location_areas>4</location_areas>
  <movement_pattern type="random_walk_closed_map_drift">
    <trend_angle_1_distribution type="Normal"><mean>30</mean> <sd>50</sd></trend_angle_1_distribution>
    <trend_angle_2_distribution type="Normal"><mean>200</mean> <sd>50</sd></trend_angle_2_distribution>
    <return_angle_distribution type="Uniform"><min>120</min> <max>240</max></return_angle_distribution>
  </movement_pattern>
  <time_stay_distribution type="Normal"><mean>30</mean> <sd>7</sd></time_stay_distribution>
  <interval_between_stays_distribution type="Exponential"><mean>120</mean></interval_between_stays_distribution>
</simulation>
