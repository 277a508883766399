<?xml version="1.0" encoding="UTF-8"?>
<map>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 1</name_value> <name_code>1</name_code>
    <sp_spec syntax="WKT">POLYGON ((155 1213, 204 1225, 403 1287, 610 1358, 868 1449, 1071 1554, 1240 1658, 1467 1745, 1679 1812, 1823 1643, 1954 1495, 2096 1314, 2025 1058, 1961 879, 1941 660, 1960 409, 1978 234, 1958 8, 1956 1, 1940 0, 1350 50, 800 250, 400 620, 180 1080, 155 1213))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 2</name_value> <name_code>2</name_code>
    <sp_spec syntax="WKT">POLYGON ((1956 1, 1958 8, 1978 234, 1960 409, 1941 660, 1961 879, 2025 1058, 2096 1314, 2328 1347, 2505 1405, 2669 1476, 2889 1539, 3105 1574, 3264 1579, 3306 1344, 3325 1077, 3366 886, 3458 645, 3588 385, 3710 203, 3730 138, 3590 110, 3020 70, 2490 30, 1956 1))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 3</name_value> <name_code>3</name_code>
    <sp_spec syntax="WKT">POLYGON ((3264 1579, 3310 1676, 3351 1803, 3400 1962, 3666 1935, 3867 1945, 4068 1987, 4333 2031, 4546 2046, 4737 2023, 4962 1988, 5000 1530, 4960 1020, 4700 550, 4200 230, 3730 138, 3710 203, 3588 385, 3458 645, 3366 886, 3325 1077, 3306 1344, 3264 1579))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 4</name_value> <name_code>4</name_code>
    <sp_spec syntax="WKT">POLYGON ((1679 1812, 1467 1745, 1240 1658, 1071 1554, 868 1449, 610 1358, 403 1287, 204 1225, 155 1213, 90 1550, 40 2010, 0 2480, 30 2990, 189 3368, 343 3232, 536 3051, 778 2919, 996 2845, 1146 2783, 1309 2682, 1513 2536, 1680 2378, 1648 2225, 1653 2041, 1679 1812))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 5</name_value> <name_code>5</name_code>
    <sp_spec syntax="WKT">POLYGON ((1679 1812, 1653 2041, 1648 2225, 1680 2378, 1831 2497, 2012 2633, 2218 2753, 2435 2701, 2598 2665, 2816 2620, 3045 2545, 3209 2439, 3242 2281, 3305 2143, 3400 1962, 3351 1803, 3310 1676, 3264 1579, 3105 1574, 2889 1539, 2669 1476, 2505 1405, 2328 1347, 2096 1314, 1954 1495, 1823 1643, 1679 1812))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 6</name_value> <name_code>6</name_code>
    <sp_spec syntax="WKT">POLYGON ((3209 2439, 3330 2676, 3444 2853, 3529 3020, 3590 3260, 3655 3449, 3747 3629, 3838 3834, 4190 3770, 4670 3440, 4890 2960, 4940 2470, 4960 2010, 4962 1988, 4737 2023, 4546 2046, 4333 2031, 4068 1987, 3867 1945, 3666 1935, 3400 1962, 3305 2143, 3242 2281, 3209 2439))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 7</name_value> <name_code>7</name_code>
    <sp_spec syntax="WKT">POLYGON ((1680 2378, 1513 2536, 1309 2682, 1146 2783, 996 2845, 778 2919, 536 3051, 343 3232, 189 3368, 240 3490, 700 3860, 1330 4000, 1950 3970, 2234 3933, 2225 3895, 2171 3622, 2159 3429, 2191 3201, 2225 2937, 2218 2753, 2012 2633, 1831 2497, 1680 2378))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 8</name_value> <name_code>8</name_code>
    <sp_spec syntax="WKT">POLYGON ((2218 2753, 2225 2937, 2191 3201, 2159 3429, 2171 3622, 2225 3895, 2234 3933, 2490 3900, 3000 3880, 3580 3880, 3838 3834, 3747 3629, 3655 3449, 3590 3260, 3529 3020, 3444 2853, 3330 2676, 3209 2439, 3045 2545, 2816 2620, 2598 2665, 2435 2701, 2218 2753))</sp_spec>
  </spatial_unit>
</map>
