<?xml version="1.0" encoding="UTF-8"?>
<map>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 1</name_value> <name_code>1</name_code>
    <sp_spec syntax="WKT">POLYGON ((1539 1483, 1875 1822, 2237 2170, 2622 2551, 3130 3016, 3640 3405, 4026 3152, 4377 2851, 4880 2588, 5326 2421, 5637 2350, 5606 1978, 5703 1436, 5891 899, 6049 524, 6086 2, 6040 0, 5110 110, 4240 290, 3390 540, 2570 850, 1780 1270, 1539 1483))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 2</name_value> <name_code>2</name_code>
    <sp_spec syntax="WKT">POLYGON ((5637 2350, 5985 2826, 6369 3323, 6702 3663, 6916 3952, 7320 3734, 7818 3502, 8396 3310, 8800 3183, 9188 3096, 9725 2993, 9923 2915, 9860 2480, 9480 1580, 8830 820, 7970 310, 7010 50, 6086 2, 6049 524, 5891 899, 5703 1436, 5606 1978, 5637 2350))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 3</name_value> <name_code>3</name_code>
    <sp_spec syntax="WKT">POLYGON ((3640 3405, 3130 3016, 2622 2551, 2237 2170, 1875 1822, 1539 1483, 1100 1870, 620 2630, 350 3480, 230 4350, 160 5190, 120 5579, 162 5582, 666 5555, 1076 5535, 1662 5595, 2210 5750, 2383 5410, 2620 5167, 3010 4948, 3464 4585, 3556 4085, 3633 3722, 3640 3405))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 4</name_value> <name_code>4</name_code>
    <sp_spec syntax="WKT">POLYGON ((3640 3405, 3633 3722, 3556 4085, 3464 4585, 3759 4749, 4031 4841, 4430 4922, 4914 5064, 5301 4912, 5649 4816, 6176 4647, 6747 4354, 6916 3952, 6702 3663, 6369 3323, 5985 2826, 5637 2350, 5326 2421, 4880 2588, 4377 2851, 4026 3152, 3640 3405))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 5</name_value> <name_code>5</name_code>
    <sp_spec syntax="WKT">POLYGON ((2210 5750, 2488 6225, 2705 6570, 2903 6981, 3116 7478, 3654 7344, 4036 7144, 4483 6942, 5056 6803, 5128 6376, 5109 6046, 5014 5551, 4914 5064, 4430 4922, 4031 4841, 3759 4749, 3464 4585, 3010 4948, 2620 5167, 2383 5410, 2210 5750))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 6</name_value> <name_code>6</name_code>
    <sp_spec syntax="WKT">POLYGON ((5056 6803, 5326 7124, 5518 7458, 5754 7744, 6216 7582, 6706 7309, 7087 6967, 7406 6639, 7788 6363, 7519 6037, 7229 5546, 6989 5156, 6837 4848, 6747 4354, 6176 4647, 5649 4816, 5301 4912, 4914 5064, 5014 5551, 5109 6046, 5128 6376, 5056 6803))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 7</name_value> <name_code>7</name_code>
    <sp_spec syntax="WKT">POLYGON ((6747 4354, 6837 4848, 6989 5156, 7229 5546, 7519 6037, 7788 6363, 8359 6371, 8769 6473, 9152 6667, 9697 6891, 9834 6945, 9840 6890, 9860 6020, 9910 5190, 9980 4350, 10000 3440, 9923 2915, 9725 2993, 9188 3096, 8800 3183, 8396 3310, 7818 3502, 7320 3734, 6916 3952, 6747 4354))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 8</name_value> <name_code>8</name_code>
    <sp_spec syntax="WKT">POLYGON ((2210 5750, 1662 5595, 1076 5535, 666 5555, 162 5582, 120 5579, 70 6070, 0 7030, 80 8060, 490 9020, 1290 9700, 2320 9970, 2329 9970, 2485 9561, 2579 9225, 2603 8809, 2658 8268, 2829 7904, 3116 7478, 2903 6981, 2705 6570, 2488 6225, 2210 5750))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 9</name_value> <name_code>9</name_code>
    <sp_spec syntax="WKT">POLYGON ((3116 7478, 2829 7904, 2658 8268, 2603 8809, 2579 9225, 2485 9561, 2329 9970, 3360 9940, 4280 9830, 5110 9800, 5950 9890, 6104 9908, 6126 9674, 6070 9251, 5916 8754, 5777 8145, 5754 7744, 5518 7458, 5326 7124, 5056 6803, 4483 6942, 4036 7144, 3654 7344, 3116 7478))</sp_spec>
  </spatial_unit>
  <spatial_unit>
    <name_long>District</name_long> <name_value>District 10</name_value> <name_code>10</name_code>
    <sp_spec syntax="WKT">POLYGON ((5754 7744, 5777 8145, 5916 8754, 6070 9251, 6126 9674, 6104 9908, 6880 10000, 7880 9930, 8790 9530, 9430 8780, 9740 7840, 9834 6945, 9697 6891, 9152 6667, 8769 6473, 8359 6371, 7788 6363, 7406 6639, 7087 6967, 6706 7309, 6216 7582, 5754 7744))</sp_spec>
  </spatial_unit>
</map>
