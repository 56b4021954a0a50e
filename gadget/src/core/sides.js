// What a statement is set against: the rest of its own page, other articles, or Wikidata.
'use strict';

const isDisagreement = ( standing ) => [ 'alarm', 'possible' ].includes( standing );
const isWikidata = ( side ) => !!side && side.kind === 'wikidata';

/**
 * @param {Object} result Or a finding
 * @return {Object[]} The surest side that disagrees on the page itself, and the surest elsewhere
 */
function rivals( result ) {
	const { within, evidence, elsewhere } = result;
	return within.slice( 0, 1 ).concat( isDisagreement( elsewhere ) ? evidence.slice( 0, 1 ) : [] );
}

/**
 * @param {Object} result A disagreement within the page
 * @return {Object} The same, as its other side would give it
 */
function reversed( result ) {
	const [ other ] = result.within;
	const differences = other.differences.map(
		( each ) => ( { claim: each.evidence, evidence: each.claim } )
	);
	const within = [ Object.assign( {}, result.claim, { differences } ) ];
	return { claim: other, within, evidence: [] };
}

module.exports = { isDisagreement, isWikidata, rivals, reversed };
