<?xml version="1.0" encoding="UTF-8"?>
<antennas>
  <antenna>
    <mno_name>Aurora</mno_name> <x>700</x> <y>1200</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>39</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>100</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>700</x> <y>1200</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>39</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>220</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>700</x> <y>1200</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>39</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>340</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1480</x> <y>570</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>39</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>30</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1480</x> <y>570</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>39</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>150</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1480</x> <y>570</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>39</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>270</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2450</x> <y>680</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>42</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>10</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2450</x> <y>680</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>42</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>130</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2450</x> <y>680</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>42</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>250</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3420</x> <y>830</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>64</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>30</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3420</x> <y>830</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>64</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>150</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3420</x> <y>830</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>64</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>270</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4340</x> <y>1140</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>64</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>40</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4340</x> <y>1140</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>64</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>160</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4340</x> <y>1140</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>64</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>280</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>640</x> <y>2320</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>58</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>90</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>640</x> <y>2320</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>58</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>210</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>640</x> <y>2320</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>58</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>330</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1700</x> <y>1720</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>20</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>50</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1700</x> <y>1720</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>20</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>170</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1700</x> <y>1720</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>20</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>290</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2010</x> <y>2540</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>22</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>10</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2010</x> <y>2540</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>22</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>130</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2010</x> <y>2540</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>22</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>250</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2660</x> <y>1820</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>16</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>40</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2660</x> <y>1820</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>16</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>160</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2660</x> <y>1820</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>16</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>280</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3470</x> <y>2060</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>17</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>70</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3470</x> <y>2060</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>17</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>190</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3470</x> <y>2060</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>17</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>310</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4440</x> <y>2280</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>53</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>90</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4440</x> <y>2280</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>53</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>210</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4440</x> <y>2280</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>53</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>330</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>930</x> <y>3250</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>58</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>80</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>930</x> <y>3250</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>58</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>200</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>930</x> <y>3250</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>58</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>320</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2050</x> <y>3470</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>48</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>110</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2050</x> <y>3470</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>48</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>230</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2050</x> <y>3470</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>48</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>350</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2940</x> <y>3020</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>59</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>20</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2940</x> <y>3020</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>59</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>140</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2940</x> <y>3020</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>59</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>260</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3940</x> <y>3240</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>59</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>100</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3940</x> <y>3240</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>59</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>220</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3940</x> <y>3240</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>4G</network_type>
    <power>59</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>340</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>1190</x> <y>750</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>110</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>90</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>1190</x> <y>750</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>110</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>210</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>1190</x> <y>750</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>110</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>330</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>2390</x> <y>560</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>95</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>10</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>2390</x> <y>560</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>95</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>130</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>2390</x> <y>560</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>95</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>250</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>3100</x> <y>1380</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>47</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>20</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>3100</x> <y>1380</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>47</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>140</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>3100</x> <y>1380</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>47</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>260</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>4090</x> <y>790</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>120</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>20</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>4090</x> <y>790</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>120</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>140</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>4090</x> <y>790</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>120</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>260</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>900</x> <y>1880</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>110</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>20</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>900</x> <y>1880</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>110</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>140</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>900</x> <y>1880</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>110</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>260</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>2200</x> <y>1980</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>40</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>90</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>2200</x> <y>1980</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>40</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>210</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>2200</x> <y>1980</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>40</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>330</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>4100</x> <y>2040</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>120</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>100</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>4100</x> <y>2040</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>120</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>220</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>4100</x> <y>2040</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>120</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>340</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>720</x> <y>3040</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>81</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>60</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>720</x> <y>3040</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>81</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>180</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>720</x> <y>3040</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>81</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>300</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>1820</x> <y>3240</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>81</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>0</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>1820</x> <y>3240</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>81</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>120</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>1820</x> <y>3240</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>81</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>240</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>2930</x> <y>3050</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>73</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>10</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>2930</x> <y>3050</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>73</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>130</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>2930</x> <y>3050</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>73</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>250</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>4070</x> <y>3140</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>83</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>30</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>4070</x> <y>3140</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>83</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>150</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Borealis</mno_name> <x>4070</x> <y>3140</y> <z>25</z> <maxconnections>200</maxconnections> <network_type>3G</network_type>
    <power>83</power> <attenuationfactor>4</attenuationfactor> <Qmin>0.3</Qmin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>270</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
</antennas>
