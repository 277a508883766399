<?xml version="1.0" encoding="UTF-8"?>
<persons>
  <num_persons>500</num_persons>
  <male_share>0.5</male_share>
  <percent_home>0</percent_home>
  <age_distribution type="Uniform"><min>15</min> <max>85</max></age_distribution>
  <speed_walk_distribution type="Normal"><mean>1.4</mean> <sd>0.2</sd></speed_walk_distribution>
  <speed_car_distribution type="Normal"><mean>12</mean> <sd>1.7</sd></speed_car_distribution>
  <land_use_density><urban>25</urban> <road>6</road> <other>1</other></land_use_density>
</persons>
