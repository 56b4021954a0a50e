<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="en">
<siteinfo><sitename>Test</sitename><base>https://wiki.example/wiki/Main_Page</base><case>first-letter</case><namespaces><namespace key="0" case="first-letter" /></namespaces></siteinfo>
<page><title>Tell Mill</title><ns>0</ns><id>1</id>
<revision><id>7</id><timestamp>2024-01-01T00:07:00Z</timestamp><contributor><username>Example</username><id>1</id></contributor><model>wikitext</model><text xml:space="preserve">&lt;!-- An invented article. --&gt;
{{Infobox building
| name = Tell Mill
| built = 1800
}}
'''Tell Mill''' is a mill in [[Tellby]]. It closed in 1931.

{| class="wikitable"
! Wheel !! Fitted
|-
| [[Great Wheel]] || 4 May 1822
|}</text></revision>
</page>
<page><title>Old Mill</title><ns>0</ns><id>1</id>
<revision><id>8</id><timestamp>2024-01-01T00:08:00Z</timestamp><contributor><username>Example</username><id>1</id></contributor><model>wikitext</model><text xml:space="preserve">#REDIRECT [[Tell Mill]]</text></revision>
</page>
</mediawiki>
