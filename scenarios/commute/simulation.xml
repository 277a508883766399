<?xml version="1.0" encoding="UTF-8"?>
<simulation>
  <mndviz_format>1</mndviz_format>
  <description>
    Three working days of commuters, other residents and day visitors. Watch the centre fill
    each morning while the suburbs empty.
  </description>
  <random_seed>9</random_seed>
  <start_time>0</start_time>
  <end_time>259200</end_time>
  <time_increment>1800</time_increment>
  <grid_dim_tile_x>500</grid_dim_tile_x>
  <grid_dim_tile_y>500</grid_dim_tile_y>
  <mno>
    <mno_name>Aurora</mno_name>
    <prob_mobile_phone>0.5</prob_mobile_phone>
  </mno>
  <prob_sec_mobile_phone>0.12</prob_sec_mobile_phone>
  <connection_type>strength</connection_type>
  <conn_threshold>-90</conn_threshold>
  <location_areas>4</location_areas>
  <movement_pattern type="daily_routine">
    <commuter_share>0.55</commuter_share>
    <visitor_share>0.1</visitor_share>
    <prob_anchor_point>0.6</prob_anchor_point>
    <home><x>1760</x> <y>2850</y> <x_sd>450</x_sd> <y_sd>450</y_sd></home>
    <home><x>4880</x> <y>1750</y> <x_sd>450</x_sd> <y_sd>450</y_sd></home>
    <home><x>8270</x> <y>2100</y> <x_sd>450</x_sd> <y_sd>450</y_sd></home>
    <home><x>11320</x> <y>3570</y> <x_sd>450</x_sd> <y_sd>450</y_sd></home>
    <home><x>2280</x> <y>6010</y> <x_sd>450</x_sd> <y_sd>450</y_sd></home>
    <home><x>6690</x> <y>6020</y> <x_sd>450</x_sd> <y_sd>450</y_sd></home>
    <home><x>12210</x> <y>6850</y> <x_sd>450</x_sd> <y_sd>450</y_sd></home>
    <home><x>3270</x> <y>9350</y> <x_sd>450</x_sd> <y_sd>450</y_sd></home>
    <home><x>6690</x> <y>10090</y> <x_sd>450</x_sd> <y_sd>450</y_sd></home>
    <home><x>10300</x> <y>9730</y> <x_sd>450</x_sd> <y_sd>450</y_sd></home>
    <work><x>6490</x> <y>6120</y> <x_sd>350</x_sd> <y_sd>350</y_sd></work>
    <work><x>6940</x> <y>5870</y> <x_sd>350</x_sd> <y_sd>350</y_sd></work>
    <work><x>8270</x> <y>2100</y> <x_sd>350</x_sd> <y_sd>350</y_sd></work>
    <work><x>6690</x> <y>10090</y> <x_sd>350</x_sd> <y_sd>350</y_sd></work>
    <anchor_point><x>6690</x> <y>6020</y> <x_sd>300</x_sd> <y_sd>300</y_sd></anchor_point>
    <anchor_point><x>2280</x> <y>6010</y> <x_sd>300</x_sd> <y_sd>300</y_sd></anchor_point>
    <anchor_point><x>11320</x> <y>3570</y> <x_sd>300</x_sd> <y_sd>300</y_sd></anchor_point>
    <work_departure_distribution type="Normal"><mean>7.5</mean> <sd>0.75</sd></work_departure_distribution>
    <work_stay_distribution type="Normal"><mean>8.5</mean> <sd>0.75</sd></work_stay_distribution>
    <outing_departure_distribution type="Uniform"><min>9</min> <max>15</max></outing_departure_distribution>
    <outing_stay_distribution type="Uniform"><min>2</min> <max>5</max></outing_stay_distribution>
  </movement_pattern>
  <time_stay_distribution type="Normal"><mean>60</mean> <sd>15</sd></time_stay_distribution>
  <interval_between_stays_distribution type="Exponential"><mean>600</mean></interval_between_stays_distribution>
</simulation>
