<?xml version="1.0" encoding="UTF-8"?>
<simulation>
  <mndviz_format>1</mndviz_format>
  <description>
    Seven villages and few masts, with shadowing and holes in the coverage. Phones vanish and return,
    market shares differ by region, and the register is out of date.
  </description>
  <random_seed>5</random_seed>
  <start_time>0</start_time>
  <end_time>3000</end_time>
  <time_increment>30</time_increment>
  <grid_dim_tile_x>500</grid_dim_tile_x>
  <grid_dim_tile_y>500</grid_dim_tile_y>
  <mno>
    <mno_name>Aurora</mno_name>
    <prob_mobile_phone>0.4</prob_mobile_phone>
    <region><code>2</code> <prob_mobile_phone>0.55</prob_mobile_phone></region>
    <region><code>4</code> <prob_mobile_phone>0.25</prob_mobile_phone></region>
    <region><code>6</code> <prob_mobile_phone>0.25</prob_mobile_phone></region>
  </mno>
  <prob_sec_mobile_phone>0.1</prob_sec_mobile_phone>
  <connection_type>strength</connection_type>
  <conn_threshold>-92</conn_threshold>
  <location_areas>2</location_areas>
  <hysteresis>3</hysteresis>
  <shadowing><sd>4</sd> <distance>600</distance></shadowing>
  <register><bias>0.08</bias> <noise>0.1</noise></register>
  <movement_pattern type="random_walk_closed_map_drift">
    <trend_angle_1_distribution type="Normal"><mean>10</mean> <sd>65</sd></trend_angle_1_distribution>
    <trend_angle_2_distribution type="Normal"><mean>170</mean> <sd>65</sd></trend_angle_2_distribution>
    <return_angle_distribution type="Uniform"><min>120</min> <max>240</max></return_angle_distribution>
  </movement_pattern>
  <time_stay_distribution type="Normal"><mean>120</mean> <sd>30</sd></time_stay_distribution>
  <interval_between_stays_distribution type="Exponential"><mean>300</mean></interval_between_stays_distribution>
</simulation>
