// The panel. It is not modal, so the editor can read and select on while it is open.
// Its `data-state` is loading, done, or a failure's state.
'use strict';

const { headline } = require( './cards.js' );
const { element, button } = require( './elements.js' );
const { Frame } = require( './layout.js' );
const { buttonPreference } = require( './preference.js' );

// In the order shown. An article's sure disagreements come before its possible ones.
const GROUPS = [ 'findings', 'results', 'alarm', 'possible' ];
const STANDINGS = [ 'alarm', 'possible', 'agrees', 'silent' ];

// Every key that is put together here is in i18n/en.json, which a test holds.
// eslint-disable-next-line mediawiki/msg-doc
const message = ( key, ...values ) => mw.msg( 'crosscheck-' + key, ...values );
const number = ( value ) => mw.language.convertNumber( value );
const part = ( name, ...children ) => element( 'div', { class: 'crosscheck-' + name }, ...children );

function fill( parent, ...children ) {
	parent.textContent = '';
	parent.append( ...children.filter( Boolean ) );
}

module.exports = class Panel {
	constructor( host, onClose ) {
		const close = element( 'button', {
			class: 'crosscheck-close', 'aria-label': message( 'close' ), title: message( 'close' )
		} );
		close.addEventListener( 'click', onClose );
		this.title = element( 'div', { id: 'crosscheck-title', role: 'heading', 'aria-level': 2 } );
		this.status = element( 'div', { class: 'crosscheck-status', role: 'status' } );
		this.progress = new OO.ui.ProgressBarWidget();
		this.progress.$element.attr( 'aria-labelledby', 'crosscheck-title' );
		this.controls = part( 'controls' );
		this.top = part( 'top', this.status, this.controls );
		this.remarks = part( 'remarks' );
		this.groups = new Map( GROUPS.map( ( name ) => [ name, element( 'ul', {} ) ] ) );
		const [ findings, ...lists ] = this.groups.values();
		this.findings = part( 'findings', part( 'group', message( 'findings' ) ), findings );
		this.fresh = part( 'group', message( 'fresh' ) );
		this.body = part( 'body',
			this.top, this.remarks, this.findings, this.fresh, ...lists,
			part( 'footer', element( 'p', {}, message( 'reminder' ) ), buttonPreference( host ) )
		);
		this.element = element( 'div', {
			class: 'crosscheck-panel', role: 'dialog', 'aria-labelledby': 'crosscheck-title', tabindex: -1
		}, part( 'header', this.title, close ), this.body );
		this.frame = new Frame( this.element );
		// Ahead of VisualEditor, which takes Escape as the wish to leave.
		// A dialog or a menu keeps its own.
		addEventListener( 'keydown', ( event ) => {
			const isTaken = $( event.target ).closest( '.oo-ui-window, [aria-expanded=true]' ).length;
			if ( event.key === 'Escape' && this.element.isConnected && !isTaken && !event.isComposing ) {
				event.stopPropagation();
				onClose();
			}
		}, true );
	}

	start( check ) {
		this.element.dataset.check = check;
		fill( this.title, message( 'title-' + check ) );
		this.clear();
		this.open();
		this.body.scrollTop = 0;
	}

	clear() {
		this.counts = new Map( STANDINGS.map( ( standing ) => [ standing, 0 ] ) );
		this.checked = 0;
		[ this.remarks, ...this.groups.values() ].forEach( ( each ) => fill( each ) );
		this.findings.hidden = this.fresh.hidden = true;
		this.element.classList.remove( 'crosscheck-has-results' );
	}

	open() {
		if ( !this.element.contains( document.activeElement ) ) {
			this.opener = document.activeElement;
		}
		this.frame.toggle( true );
		this.element.focus( { preventScroll: true } );
	}

	close() {
		const hadFocus = this.element.contains( document.activeElement );
		this.frame.toggle( false );
		if ( hadFocus && this.opener ) {
			this.opener.focus( { preventScroll: true } );
		}
	}

	show( state, status, controls ) {
		// The button that was just pressed is about to go, and would take the focus with it.
		if ( this.controls.contains( document.activeElement ) ) {
			this.element.focus( { preventScroll: true } );
		}
		this.element.dataset.state = state;
		[ this.top, this.status ].forEach( ( each ) => each.classList.remove( 'crosscheck-unseen' ) );
		fill( this.status, ...status );
		fill( this.controls, ...controls );
	}

	showLoading( onCancel ) {
		// Outside the status, or a screen reader would speak every step.
		this.steps = part( 'steps' );
		this.progress.setProgress( false );
		this.show( 'loading', [ message( 'loading' ) ], [
			part( 'progress', this.progress.$element[ 0 ], this.steps ),
			button( message( 'cancel' ), onCancel )
		] );
	}

	/**
	 * @param {number} more How many statements are still to come
	 */
	expect( more ) {
		const total = this.checked + more;
		if ( total > 1 ) {
			this.progress.setProgress( Math.round( 100 * this.checked / total ) );
			fill( this.steps, message( 'progress', number( this.checked ), number( total ) ) );
		}
	}

	/**
	 * @param {Array[]} actions Each button's label and function
	 */
	showDone( actions ) {
		this.show( 'done', [ this.summary() ], actions.map( ( each ) => button( ...each ) ) );
		// To the eye, a lone result is its own summary.
		const isLone = this.groups.get( 'results' ).children.length === 1;
		( actions.length ? this.status : this.top ).classList.toggle( 'crosscheck-unseen', isLone );
	}

	/**
	 * @param {Object} failure
	 * @param {Array[]} actions Each button's label and function
	 */
	showNotice( failure, actions ) {
		const { state, reason, detail } = failure;
		this.show( state, [
			element( 'strong', {}, message( 'notice-' + reason ) ),
			element( 'p', {}, message( 'notice-' + reason + '-advice' ) ),
			detail && element( 'p', { class: 'crosscheck-detail', lang: 'en', dir: 'ltr' }, detail ),
			( this.checked || this.counts.get( 'alarm' ) ) && element( 'p', {}, this.summary() )
		], actions.map( ( [ label, action ] ) => button( label, action, { flags: 'progressive' } ) ) );
	}

	summary() {
		const counts = Array.from( this.counts ).filter( ( [ , count ] ) => count );
		if ( this.checked === 1 && counts.length === 1 && counts[ 0 ][ 1 ] === 1 ) {
			return message( 'summary-one', headline( this.latest ) );
		}
		const listed = counts.map(
			( [ standing, count ] ) => message( 'count-' + standing, number( count ) )
		);
		return counts.length ?
			message( 'summary', number( this.checked ), listed.join( message( 'separator' ) ) ) :
			message( 'summary-none' );
	}

	countFinding() {
		this.counts.set( 'alarm', this.counts.get( 'alarm' ) + 1 );
	}

	/**
	 * @param {Object} result
	 * @param {boolean} [isCounted] Whether its disagreement was counted before
	 */
	count( result, isCounted ) {
		this.counts.set( result.standing, this.counts.get( result.standing ) + !isCounted );
		this.checked++;
		this.latest = result;
		this.element.classList.add( 'crosscheck-has-results' );
	}

	add( group, card ) {
		this.groups.get( group ).append( card );
		this.element.classList.add( 'crosscheck-has-results' );
		this.findings.hidden = !this.groups.get( 'findings' ).firstChild;
		this.fresh.hidden = this.findings.hidden || group === 'findings';
	}

	remark( text ) {
		if ( !this.remarks.textContent.includes( text ) ) {
			this.remarks.append( element( 'p', {}, text ) );
		}
	}

	reveal( card ) {
		this.open();
		card.focus( { preventScroll: true } );
		card.scrollIntoView( { block: 'nearest' } );
	}
};
