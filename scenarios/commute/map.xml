<?xml version="1.0" encoding="UTF-8"?>
<map>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 1</name_value> <name_code>1</name_code>
    <sp_spec syntax="WKT">POLYGON ((107 4871, 185 4859, 878 4649, 1401 4433, 2108 4306, 2820 4294, 3330 4331, 3987 4311, 3721 3597, 3417 2954, 3203 2448, 3138 1712, 3158 1066, 3134 548, 3074 262, 2920 290, 1650 820, 680 1680, 140 2760, 0 3900, 107 4871))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 2</name_value> <name_code>2</name_code>
    <sp_spec syntax="WKT">POLYGON ((3074 262, 3134 548, 3158 1066, 3138 1712, 3203 2448, 3417 2954, 3721 3597, 3987 4311, 4564 4553, 4972 4708, 5470 4374, 6117 4065, 6730 3782, 6645 3032, 6564 2507, 6605 1914, 6768 1177, 6939 676, 6988 125, 6900 110, 5620 0, 4280 40, 3074 262))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 3</name_value> <name_code>3</name_code>
    <sp_spec syntax="WKT">POLYGON ((6730 3782, 7160 4042, 7622 4304, 8220 4515, 8759 4645, 9144 4703, 9408 4192, 9600 3467, 9787 2796, 10042 2307, 10386 1644, 10644 1204, 10350 1060, 9260 640, 8120 320, 6988 125, 6939 676, 6768 1177, 6605 1914, 6564 2507, 6645 3032, 6730 3782))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 4</name_value> <name_code>4</name_code>
    <sp_spec syntax="WKT">POLYGON ((9144 4703, 9274 5135, 9453 5682, 10219 5444, 10817 5303, 11373 5259, 12133 5238, 12786 5151, 13315 4961, 13927 4757, 13700 3930, 13140 3010, 12350 2210, 11390 1570, 10644 1204, 10386 1644, 10042 2307, 9787 2796, 9600 3467, 9408 4192, 9144 4703))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 5</name_value> <name_code>5</name_code>
    <sp_spec syntax="WKT">POLYGON ((3987 4311, 3330 4331, 2820 4294, 2108 4306, 1401 4433, 878 4649, 185 4859, 107 4871, 120 4990, 310 5970, 480 6910, 620 7850, 706 8239, 1204 8008, 1770 7811, 2493 7712, 3038 7685, 3533 7644, 4226 7501, 4812 7239, 4697 6559, 4693 6070, 4818 5365, 4972 4708, 4564 4553, 3987 4311))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 6</name_value> <name_code>6</name_code>
    <sp_spec syntax="WKT">POLYGON ((4812 7239, 5193 7688, 5562 7988, 6228 7946, 6839 8000, 7290 8132, 7868 8275, 8546 8356, 8887 8096, 9127 7760, 9368 7318, 9315 6658, 9328 6195, 9453 5682, 9274 5135, 9144 4703, 8759 4645, 8220 4515, 7622 4304, 7160 4042, 6730 3782, 6117 4065, 5470 4374, 4972 4708, 4818 5365, 4693 6070, 4697 6559, 4812 7239))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 7</name_value> <name_code>7</name_code>
    <sp_spec syntax="WKT">POLYGON ((9368 7318, 10060 7569, 10715 7800, 11164 8078, 11640 8464, 12236 8931, 12709 9366, 12932 9544, 13220 8980, 13580 7970, 13850 6980, 14000 5970, 13980 4950, 13927 4757, 13315 4961, 12786 5151, 12133 5238, 11373 5259, 10817 5303, 10219 5444, 9453 5682, 9328 6195, 9315 6658, 9368 7318))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 8</name_value> <name_code>8</name_code>
    <sp_spec syntax="WKT">POLYGON ((4812 7239, 4226 7501, 3533 7644, 3038 7685, 2493 7712, 1770 7811, 1204 8008, 706 8239, 840 8850, 1330 9830, 2140 10650, 3230 11210, 4440 11560, 4746 11613, 4768 11256, 4764 10489, 4849 9902, 5068 9334, 5346 8562, 5562 7988, 5193 7688, 4812 7239))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 9</name_value> <name_code>9</name_code>
    <sp_spec syntax="WKT">POLYGON ((5562 7988, 5346 8562, 5068 9334, 4849 9902, 4764 10489, 4768 11256, 4746 11613, 5660 11770, 6900 11920, 8190 12000, 8958 11948, 8867 11582, 8656 10905, 8492 10218, 8464 9726, 8528 9007, 8546 8356, 7868 8275, 7290 8132, 6839 8000, 6228 7946, 5562 7988))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 10</name_value> <name_code>10</name_code>
    <sp_spec syntax="WKT">POLYGON ((8546 8356, 8528 9007, 8464 9726, 8492 10218, 8656 10905, 8867 11582, 8958 11948, 9520 11910, 10810 11550, 11910 10890, 12710 9980, 12932 9544, 12709 9366, 12236 8931, 11640 8464, 11164 8078, 10715 7800, 10060 7569, 9368 7318, 9127 7760, 8887 8096, 8546 8356))</sp_spec>
  </spatial_unit>
</map>
