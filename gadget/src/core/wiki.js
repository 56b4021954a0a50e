// What the gadget asks of the wiki itself.
'use strict';

const Failure = require( './failure.js' );
const page = require( './page.js' );

async function ask( method, parameters ) {
	const api = new mw.Api( { ajax: { headers: { 'Api-User-Agent': 'Crosscheck gadget' } } } );
	try {
		return await api[ method ]( Object.assign( { formatversion: 2 }, parameters ) );
	} catch ( error ) {
		throw new Failure( navigator.onLine ? 'unrendered' : 'offline' );
	}
}

async function parse( method, parameters ) {
	const reply = await ask( method, Object.assign(
		{ action: 'parse', prop: 'text', disablelimitreport: true, disableeditsection: true }, parameters
	) );
	// Such a document runs no script and fetches no image.
	return new DOMParser().parseFromString( reply.parse.text, 'text/html' ).body;
}

function render( text ) {
	return parse( 'post', { contentmodel: 'wikitext', title: mw.config.get( 'wgPageName' ), text } );
}

const renderRevision = ( oldid, section ) => parse( 'get', { oldid, section } );

// A revision never changes, and every check of the page needs it.
const texts = new Map();

/**
 * @param {number} revision 0 before a page was made
 * @param {string} [section]
 * @return {Promise<string>} Empty if it is hidden
 */
async function revisionText( revision, section ) {
	const key = `${ revision } ${ section }`;
	const reply = texts.get( key ) || revision && await ask( 'get', {
		action: 'query', prop: 'revisions', revids: revision, rvprop: 'content', rvslots: 'main', rvsection: section
	} );
	texts.set( key, reply );
	const [ { revisions: [ found ] = [] } = {} ] = reply && reply.query.pages || [];
	return found && found.slots.main.content || '';
}

// Each gives the part of the saved page that is being edited.
const savedText = () => revisionText( page.savedRevision(), page.section() );
const renderSaved = () => page.savedRevision() ?
	renderRevision( page.savedRevision(), page.section() ) : document.createElement( 'div' );

module.exports = { render, renderRevision, revisionText, savedText, renderSaved };
