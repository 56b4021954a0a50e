<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="en">
  <!-- Every place, person and fact in this wiki is invented. These articles disagree on purpose. -->
  <siteinfo>
    <sitename>Invented sample wiki</sitename>
    <dbname>samplewiki</dbname>
    <base>https://wiki.example/wiki/Main_Page</base>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Vessen Light</title>
    <ns>0</ns>
    <id>101</id>
    <revision>
      <id>511</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor><username>Example</username><id>1</id></contributor>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox lighthouse
| name = Vessen Light
| location = [[Vessen Head]]
| first_lit = 3 March 1871&lt;ref name="list"&gt;{{cite book|last=Brandvold|year=1988|title=Lights of the Western Cliffs|page=41}}&lt;/ref&gt;
| height = {{convert|38|m|ft}}
| automated = 1974
}}
'''Vessen Light''' is a granite lighthouse on [[Vessen Head]]. It was designed by [[Hedda Quill]], and was first lit on 3 March 1871.&lt;ref name="list"/&gt;

== Keepers ==
Three keepers lived at the station until the lamp was automated in 1974.

[[Category:Invented articles]]
[[Category:Lighthouses]]</text>
    </revision>
  </page>
  <page>
    <title>Gannet Rock Light</title>
    <ns>0</ns>
    <id>102</id>
    <revision>
      <id>512</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor><username>Example</username><id>1</id></contributor>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox lighthouse
| name = Gannet Rock Light
| location = Gannet Rock
| first_lit = 19 October 1883
| height = {{convert|47|m|ft}}
| automated = 1979
}}
'''Gannet Rock Light''' is a lighthouse on a reef off [[Vessen Head]]. It was first lit on 19 October 1883.

== Construction ==
Masons could land on the reef only at low tide, and the work took six summers.

[[Category:Invented articles]]
[[Category:Lighthouses]]</text>
    </revision>
  </page>
  <page>
    <title>List of lighthouses of the western cliffs</title>
    <ns>0</ns>
    <id>103</id>
    <revision>
      <id>513</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor><username>Example</username><id>1</id></contributor>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">These lighthouses stand on the western cliffs.

== Lighthouses ==
{| class="wikitable"
! Lighthouse !! First lit !! Height !! Automated
|-
| [[Vessen Light]] || 3 March 1877 || {{convert|38|m|ft}} || 1974
|-
| [[Gannet Rock Light]] || 19 October 1883 || {{convert|74|m|ft}} || 1979
|-
| Puffin Stack Light || 2 July 1890 || {{convert|21|m|ft}} || 1966
|}

[[Category:Invented articles]]
[[Category:Lighthouses]]</text>
    </revision>
  </page>
  <page>
    <title>Hedda Quill</title>
    <ns>0</ns>
    <id>104</id>
    <revision>
      <id>514</id>
      <timestamp>2024-01-01T00:00:00Z</timestamp>
      <contributor><username>Example</username><id>1</id></contributor>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">{{Infobox person
| name = Hedda Quill
| birth_date = {{birth date|1829|11|14|df=y}}
| death_date = {{death date|1902|2|8|df=y}}
| occupation = Lighthouse builder
}}
'''Hedda Quill''' (14 November 1828 – 8 February 1902) was a builder of lighthouses.&lt;ref&gt;{{cite news|title=Obituary: Miss Quill|work=Cliffside Courier|date=10 February 1902}}&lt;/ref&gt;

== Work ==
She learnt masonry from her uncle. [[Vessen Light]], her earliest tower, was first lit on 3 March 1871.&lt;ref&gt;Brandvold, p. 41.&lt;/ref&gt;

[[Category:Invented articles]]</text>
    </revision>
  </page>
</mediawiki>
